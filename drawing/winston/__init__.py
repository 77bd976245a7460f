"""Procedure W as blocks, graphs and words."""

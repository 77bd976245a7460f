"""How well what is learned from a sample carries over to unseen cases."""

"""The generalisation demo: its scenario, and the run of each experiment."""

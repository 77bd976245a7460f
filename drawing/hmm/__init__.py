"""HMM filtering: belief over time, the timeline of evidence, and the state diagram."""

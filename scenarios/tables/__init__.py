"""Tables: the one way in for files, pasted text and --data, and the way back out."""

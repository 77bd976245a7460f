"""Words with their takes, and a sound to recognise."""

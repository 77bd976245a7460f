"""What a user chose, as validated values; how it is read, saved and linked; and running it through core."""

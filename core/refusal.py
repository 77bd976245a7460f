class Refusal(ValueError):
    """Input that cannot be used. Its message is for the user, and says what to change."""

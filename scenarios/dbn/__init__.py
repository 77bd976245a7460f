"""A two-slice network with its days of evidence, and filtering it in three ways."""

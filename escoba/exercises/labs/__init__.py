"""The answers and the cases of the labs that build what the expert does."""

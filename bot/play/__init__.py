"""One function for each thing that a person does: check authority, apply the rules, save, return a result."""

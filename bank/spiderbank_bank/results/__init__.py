"""What real players made of a bank's deals."""

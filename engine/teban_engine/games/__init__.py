"""What a game must supply, and where games are found."""

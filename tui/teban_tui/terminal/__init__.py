"""The terminal itself: what it sends is turned into keys and pastes here, and nowhere else."""

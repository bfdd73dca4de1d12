"""What every game shares: state, events, questions, slots, and the Table on which rules are played."""

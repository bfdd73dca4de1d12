"""What every game shares: state, events, questions, slots and the Table that rules ask."""

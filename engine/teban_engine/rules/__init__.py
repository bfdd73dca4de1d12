"""The games that ship with teban. Each is found through its entry point, as any other game is."""

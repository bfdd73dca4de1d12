"""The command line, the screens, exports and the SSH host."""

"""Seats over SSH. The host only lets people in; each seat is a `teban play` of its own."""

"""Text in both languages: what people type, and what they are told."""

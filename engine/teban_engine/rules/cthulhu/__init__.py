"""Call of Cthulhu 6th edition, with the Kame-taku house rules. C1 to C38 are in docs/cthulhu.md."""

"""Where things are kept on disk, and text files as people save them."""

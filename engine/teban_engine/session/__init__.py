"""One seat's hold on a fight: permissions, carrying out intents, and keeping up with other seats."""

"""All that is stored about a server or a user: handing it out, replacing and erasing it."""

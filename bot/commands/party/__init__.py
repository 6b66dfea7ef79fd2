"""`/party`, and browsing a sheet."""

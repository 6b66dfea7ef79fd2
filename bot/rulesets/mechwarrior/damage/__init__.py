"""What damage does to 'Mechs, other units and the people in them."""

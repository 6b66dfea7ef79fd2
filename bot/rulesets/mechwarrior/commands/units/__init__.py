"""`/mech`: the commands for 'Mechs and other units."""

"""An attack: `prepare` its value, `decide` its outcome, `report` it, and `apply` what follows."""

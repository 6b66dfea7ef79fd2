"""MechWarrior, 3rd edition, with 'Mech combat on the tables of Total Warfare."""

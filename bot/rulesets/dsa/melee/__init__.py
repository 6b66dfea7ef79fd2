"""The exchange of blows: attack, defence, damage, and what shapes them."""

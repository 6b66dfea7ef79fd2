"""The commands. They find the fighters, and leave the rules to the folders beside this one."""

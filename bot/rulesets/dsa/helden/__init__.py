"""Heroes from the XML files of Helden-Software."""

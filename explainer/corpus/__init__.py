"""The only code that opens the files of the folder being explained."""

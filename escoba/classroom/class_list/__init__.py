"""Who is in the class: the list as a teacher has it, and when two names are one person."""

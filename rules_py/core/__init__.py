"""What every system is made of: dice, cards, tables, options, forms and actions."""

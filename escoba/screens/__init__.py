"""What a learner or teacher sees and presses. Nothing here knows Jupyter, a rule or a mark."""

"""The Information Nutritional Label of Agez et al. (CheckThat! 2018)."""

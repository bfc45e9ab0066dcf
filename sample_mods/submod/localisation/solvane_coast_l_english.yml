l_english:
 solvane_coast_area:0 "Solvane Coast"

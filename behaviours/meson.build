# One library per family of stock behaviours, written on the public headers alone.
subdir('spatial')
subdir('combat')
subdir('logic')
subdir('motion')
subdir('input')
subdir('visuals')
subdir('models')
subdir('animation')
subdir('streaming')
subdir('xr')
subdir('interaction')
subdir('training')

# Last, as it links the families above.
subdir('stock')

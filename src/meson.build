# One shared library per part, lowest first. A part links only the parts that it may use.
subdir('core')
subdir('spatial')
subdir('scene')
subdir('platform')
subdir('assets')
subdir('import')
subdir('visuals')
subdir('renderer')

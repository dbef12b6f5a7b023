# Small programs, one idea each.

if has_platform
  executable('window', 'window.cpp', dependencies: gl_dep)
endif

if not has_navigation
  subdir_done()
endif

if not has_particles
  subdir_done()
endif

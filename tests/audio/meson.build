if not has_audio
  subdir_done()
endif

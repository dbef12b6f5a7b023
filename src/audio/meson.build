has_audio = false

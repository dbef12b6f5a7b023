has_audio = sndfile.found()
has_openal = has_audio and openal.found()
if not has_audio
  subdir_done()
endif

audio_needs = [assets_dep, spatial_behaviours_dep, visuals_dep]
audio_internals = [fmt, sndfile, threads] + audio_needs

# The tests also link this with the silent mixer.
audio_common = static_library(
  'audio-common',
  'audio.cpp',
  'capture.cpp',
  'clip.cpp',
  'hearing.cpp',
  'reverb_zone.cpp',
  'sound.cpp',
  'sound_file.cpp',
  'speaker.cpp',
  'talk.cpp',
  dependencies: audio_internals,
  kwargs: hidden_symbols,
)

audio_lib = shared_library(
  'troupe-audio',
  has_openal ? ['channel.cpp', 'microphone_openal.cpp', 'mixer_openal.cpp'] : 'mixer_none.cpp',
  cpp_args: alsa.found() ? '-DTROUPE_HAS_ALSA' : [],
  link_whole: audio_common,
  dependencies: audio_internals + (has_openal ? [alsa, openal] : []),
  kwargs: installed_library,
)

audio_dep = declare_dependency(link_with: audio_lib, dependencies: audio_needs)
audio_without_openal = declare_dependency(
  sources: files('mixer_none.cpp'),
  link_whole: audio_common,
  dependencies: audio_internals,
)

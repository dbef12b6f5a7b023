if not has_audio
  subdir_done()
endif

# Stands in for audio.so, as a build with no OpenAL makes it.
silent_audio_module = shared_module(
  'audio',
  '../../src/modules/audio.cpp',
  name_prefix: '',
  dependencies: audio_without_openal,
  kwargs: hidden_symbols,
)

if not (has_openal and has_net and has_physics and has_script)
  subdir_done()
endif

test(
  'audio',
  executable(
    'audio-test',
    'files_test.cpp',
    'hall.cpp',
    'playing_test.cpp',
    'space_test.cpp',
    'together_test.cpp',
    dependencies: [audio_dep, fmt, net_dep, physics_dep, play, script_dep, sndfile],
    override_options: suite_options,
  ),
  timeout: 300,
)

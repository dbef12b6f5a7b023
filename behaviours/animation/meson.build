animation_behaviours_lib = shared_library(
  'troupe-animation-behaviours',
  'animation_layer.cpp',
  'animator.cpp',
  'borrowing.cpp',
  'clip_messages.cpp',
  'clip_settings.cpp',
  'cue.cpp',
  'ik_chain.cpp',
  'library.cpp',
  'look_at_ik.cpp',
  'mixer.cpp',
  'morph.cpp',
  'playback.cpp',
  'root_bone.cpp',
  'root_motion.cpp',
  'sampling.cpp',
  'skeleton.cpp',
  'skin.cpp',
  'speedometer.cpp',
  'two_bone_ik.cpp',
  dependencies: [fmt, model_behaviours_dep, visuals_behaviours_dep],
  kwargs: installed_library,
)

animation_behaviours_dep = declare_dependency(
  link_with: animation_behaviours_lib,
  dependencies: [model_behaviours_dep, visuals_behaviours_dep],
)

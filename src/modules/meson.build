# Troupe's own modules are declared here, so that they land in one folder of the build.
subdir('drivers')

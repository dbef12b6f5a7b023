# Import drivers are declared here, so that they land in drivers/ under the module folder.

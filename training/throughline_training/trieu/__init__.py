"""The five systems of Trieu et al. 2019 (doi:10.18653/v1/D19-5727), to compare ours with. None of them ships."""

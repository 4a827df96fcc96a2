"""usage: pack.py WHEEL FOLDER [REQUIREMENT...]

Packs what the folder holds into a wheel with those requirements.
"""
import pathlib
import sys
import zipfile

wheel, folder, *requirements = sys.argv[1:]
with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
    for path in sorted(pathlib.Path(folder).rglob("*")):
        archive.write(path, path.relative_to(folder))
    fields = ["Metadata-Version: 2.1", "Name: pkg", "Version: 1", *(f"Requires-Dist: {each}" for each in requirements)]
    archive.writestr("pkg-1.dist-info/METADATA", "\r\n".join([*fields, "", "Requires-Dist: nvidia-cublas", ""]))

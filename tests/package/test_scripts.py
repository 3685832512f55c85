"""Where the scripts find Debian's packages. Stand-ins take the place of apt and debootstrap."""
from support.case import Case
from support.folders import ROOT

# It answers a question about Debian's own sources with $DEBIAN_SOURCE, and any other with Ubuntu's.
APT = """#!/bin/sh
case "$*" in
indextargets*"Origin: Debian"*) printf '%s' "$DEBIAN_SOURCE" ;;
indextargets*) echo file:/ubuntu ;;
*) exit 1 ;;
esac
"""
STAND_INS = {"apt-get": APT,
             "dpkg-query": "#!/bin/sh\necho installed debootstrap\n",
             "debootstrap": '#!/bin/sh\nDEF_MIRROR="file:/from-debootstrap"\n'}


class Mirror(Case):
    def mirror(self, **env):
        for name, script in STAND_INS.items():
            self.write(script, f"bin/{name}")
            (self.folder / "bin" / name).chmod(0o755)
        self.env.pop("DIORAMA_DEBIAN_MIRROR", None)
        return self.run_tool("bash", "-euc", '. "$0"; debian_mirror', ROOT / "tools/lib/setup.sh",
                             PATH=f"{self.folder / 'bin'}:{self.env['PATH']}", **env).strip()

    def test_on_debian_it_is_the_one_in_use(self):
        self.assertEqual(self.mirror(DEBIAN_SOURCE="file:/in-use"), "file:/in-use")

    def test_on_ubuntu_it_is_debootstraps(self):
        self.assertEqual(self.mirror(DEBIAN_SOURCE=""), "file:/from-debootstrap")

    def test_the_variable_goes_first(self):
        chosen = self.mirror(DEBIAN_SOURCE="file:/in-use", DIORAMA_DEBIAN_MIRROR="file:/chosen")
        self.assertEqual(chosen, "file:/chosen")

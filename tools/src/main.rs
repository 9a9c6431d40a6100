fn main() -> anyhow::Result<()> {
    xtask::dist::Dist::build()?.write()
}

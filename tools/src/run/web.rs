//! `cargo xtask web`: writes the site, and serves it.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use super::setup::{self, NODE};
use crate::build::dist::{self, Dist};
use crate::build::site;

#[derive(clap::Args)]
pub struct Web {
    /// Only write the site
    #[arg(long)]
    no_serve: bool,
    /// The port to serve it on. A browser keeps separate saves for each port
    #[arg(long, default_value_t = 8386, conflicts_with = "no_serve", value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
}

impl Web {
    pub fn run(&self) -> Result<()> {
        setup::ensure(&[NODE])?;
        site::install_packages()?;
        let folder = dist::directory().join("web");
        let size = site::write(&Dist::build()?.floppy, &folder)?;
        println!("Wrote dist/web/, which is {size} bytes");
        if self.no_serve { Ok(()) } else { serve(&folder, self.port) }
    }
}

/// Serves a folder to this computer alone, until the program is interrupted.
fn serve(folder: &Path, port: u16) -> Result<()> {
    let address = (Ipv4Addr::LOCALHOST, port);
    TcpListener::bind(address).with_context(|| format!("port {port} cannot be used. Choose another with --port"))?;
    println!("Open http://127.0.0.1:{port}/ in a browser. Ctrl-C stops the server.");
    let mut esbuild = site::esbuild();
    esbuild.args([format!("--serve=127.0.0.1:{port}"), format!("--servedir={}", folder.display())]);
    let mut server = esbuild.arg("--log-level=warning").stdin(Stdio::piped()).spawn()?;
    // It stops when its input is closed, so it cannot outlive this program.
    let _input = server.stdin.take();
    let status = server.wait()?;
    ensure!(status.success(), "the server ended with {status}");
    Ok(())
}

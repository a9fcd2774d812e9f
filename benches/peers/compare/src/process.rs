//! A peer that runs in a process of its own, and sleeps between its turns.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use peers_work::{SURFACE, Work};

use crate::Outcome;

pub struct Peer(Child);

impl Peer {
    pub fn start(name: &str, work: Work) -> Outcome<Self> {
        Self::with_variables(name, work, &[])
    }

    /// A peer on GL for which Mesa draws nothing. A software driver's vertex work would otherwise count as the CPU's
    /// time of a peer that issues its draw calls at once.
    pub fn without_driver(name: &str, work: Work) -> Outcome<Self> {
        Self::with_variables(name, work, &[("GALLIUM_NOOP", "1")])
    }

    fn with_variables(name: &str, work: Work, variables: &[(&str, &str)]) -> Outcome<Self> {
        let mut command = Command::new(std::env::current_exe()?.with_file_name(format!("peers-{name}")));
        command.arg(work.name).envs(variables.iter().copied());
        Ok(Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?))
    }

    fn ask(&mut self, request: &str, answer: &mut [u8]) -> Outcome {
        writeln!(self.0.stdin.as_mut().ok_or("no pipe")?, "{request}")?;
        Ok(self.0.stdout.as_mut().ok_or("no pipe")?.read_exact(answer)?)
    }

    /// The seconds of the CPU's part and of the whole frame.
    pub fn frame(&mut self) -> Outcome<[f64; 2]> {
        let mut times = [[0; 8]; 2];
        self.ask("frame", times.as_flattened_mut())?;
        Ok(times.map(f64::from_le_bytes))
    }

    pub fn picture(&mut self) -> Outcome<Vec<u8>> {
        let mut pixels = vec![0; (SURFACE[0] * SURFACE[1] * 4) as usize];
        self.ask("picture", &mut pixels).map(|()| pixels)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

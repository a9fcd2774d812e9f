//! The soldiers, who are one puppet in different gear, and the gloams, which are clips.

use spritekiln::Result;
use spritekiln::prelude::*;

use super::super::battle::Battle;
use super::super::battle::soldier::{Shot, Soldier, Weapon};
use super::super::island::Island;
use super::AIR_LAYER;

/// The soldier is drawn at twice the size that she has on the island.
const SOLDIER_SCALE: f32 = 0.5;
/// The middle of her face, and her shoulder, in her own art.
pub const FACE: Vec2 = vec2(0.0, -72.0);
const SHOULDER: Vec2 = vec2(0.0, -39.0);
const TUNICS: [Color; 3] = [Color::hex(0x6fbf62), Color::hex(0xff7a59), Color::hex(0x6fb7ff)];
const CAPTAINS_TUNIC: Color = Color::hex(0xd84a6a);
/// She lowers her weapon after this long with nothing to shoot at.
const ALERT_SECONDS: f32 = 2.0;
const RECOIL_SECONDS: f32 = 0.2;
const FLASH_SECONDS: f32 = 0.08;
/// A gloam's clip plays for a second while it walks this far.
const STRIDE: f32 = 55.0;

struct Parts {
    body: PartId,
    tunic: PartId,
    sleeve: PartId,
    head: PartId,
    eyes: PartId,
    hat: PartId,
    arm: PartId,
    weapon: PartId,
}

pub struct Figures {
    puppet: Puppet,
    parts: Parts,
    /// By rank.
    pub hats: [SpriteId; 3],
    /// These three are in the order of `Weapon`, or of `Kind`.
    pub weapons: [SpriteId; 3],
    missiles: [SpriteId; 3],
    gloams: [Clip; 3],
    /// From a plot to the feet of the soldier on its tower.
    stand: Vec2,
}

impl Figures {
    pub fn new(library: &Library) -> Result<Self> {
        let puppet = library.puppet("soldier")?;
        let [body, tunic, sleeve, head, eyes, hat, arm, weapon] =
            puppet.parts_named(["body", "tunic", "sleeve", "head", "eyes", "hat", "arm", "weapon"])?;
        Ok(Self {
            puppet,
            parts: Parts { body, tunic, sleeve, head, eyes, hat, arm, weapon },
            hats: library.sprites_named(["cap", "helmet", "crest"])?,
            weapons: library.sprites_named(["bow", "mortar", "staff"])?,
            missiles: library.sprites_named(["arrow", "shell", "flake"])?,
            gloams: [library.clip("imp")?, library.clip("moth")?, library.clip("brute")?],
            stand: library[library.sprite("tower")?].point("point_stand")?,
        })
    }

    pub fn face_at(&self, plot: Vec2) -> Vec2 {
        plot + self.stand + FACE * SOLDIER_SCALE
    }

    pub fn push_gloams(&self, list: &mut DrawList, battle: &Battle, island: &Island, lead: f32) {
        list.extend(battle.horde.gloams.iter().map(|gloam| {
            let frame = self.gloams[gloam.kind as usize].sprite_at(gloam.distance / STRIDE);
            let flash = match (gloam.since_hit < FLASH_SECONDS, gloam.is_chilled()) {
                (true, _) => 0x806858,
                (false, true) => 0x104878,
                (false, false) => 0,
            };
            Sprite::new(frame).at(gloam.position_after(lead, island)).flashed(Color::hex(flash))
        }));
    }

    pub fn draw_watch(&self, frame: &mut Frame, battle: &Battle, lead: f32) {
        for soldier in battle.posts.iter().flatten() {
            let place = |pose: Pose| {
                let faces_left = soldier.target.x < soldier.post.x;
                Sprite::new(pose).at(soldier.post + self.stand).scaled(SOLDIER_SCALE).flipped_x(faces_left)
            };
            // Her post sets her apart in time, so that no two blink at once.
            let pose = self.at_ease(battle.seconds + lead + soldier.post.x, TUNICS[soldier.weapon as usize]);
            let target = place(pose.clone()).transform().inverse().transform_point2(soldier.target);
            frame.draw(place(self.armed(pose, soldier, target, lead)).layer(AIR_LAYER));
        }
        for shot in &battle.shots {
            let share = ((shot.age + lead) / shot.flight_seconds).min(1.0);
            let position = self.on_arc(shot, share);
            let heading = self.on_arc(shot, share + 0.01) - position;
            let missile = Sprite::new(self.missiles[shot.weapon as usize]);
            frame.draw(missile.at(position).rotated(heading.to_angle()).layer(AIR_LAYER));
        }
    }

    /// The captain, who keeps the lantern that the puppet is drawn with.
    pub fn captain(&self, seconds: f32) -> Pose {
        self.at_ease(seconds, CAPTAINS_TUNIC).swapped(self.parts.hat, self.hats[2])
    }

    /// She breathes, sways and blinks.
    fn at_ease(&self, seconds: f32, tunic: Color) -> Pose {
        let parts = &self.parts;
        let pose = self.puppet.at(0.0).tinted(parts.tunic, tunic).tinted(parts.sleeve, tunic);
        let pose = pose.moved(parts.body, [0.0, 0.7 * (2.4 * seconds).sin()]);
        let pose = pose.turned(parts.head, 0.05 * (1.1 * seconds).sin());
        if seconds % 3.7 > 3.57 { pose.hidden(parts.eyes) } else { pose }
    }

    /// `target` is in the puppet's own space.
    fn armed(&self, pose: Pose, soldier: &Soldier, target: Vec2, lead: f32) -> Pose {
        let parts = &self.parts;
        let pose = pose.swapped(parts.hat, self.hats[soldier.rank]);
        let pose = pose.swapped(parts.weapon, self.weapons[soldier.weapon as usize]);
        let since_shot = soldier.since_shot + lead;
        let recoil = (1.0 - since_shot / RECOIL_SECONDS).max(0.0);
        // A weapon that she raised far would hide her face.
        let target = target.with_y(target.y.max(SHOULDER.y));
        let aiming = pose.clone().aimed(parts.arm, parts.weapon, target).turned(parts.body, -0.14 * recoil);
        let resting = pose.turned(parts.arm, 0.7).turned(parts.weapon, -0.6);
        aiming.blended(resting, ((since_shot - ALERT_SECONDS) * 3.0).clamp(0.0, 1.0))
    }

    fn on_arc(&self, shot: &Shot, share: f32) -> Vec2 {
        let height = if shot.weapon == Weapon::Mortar { 110.0 } else { 14.0 };
        let start = shot.post + self.stand + SHOULDER * SOLDIER_SCALE;
        start.lerp(shot.target, share) - Vec2::Y * 4.0 * height * share * (1.0 - share)
    }
}

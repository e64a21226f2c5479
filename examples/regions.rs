//! Fits an SVM to two rings and prints its decision regions: `cargo run --example regions`.

use boundary_lab::{Dataset, Result, Spec, Viewport, fit, record};

fn main() -> Result<()> {
    let (mut rows, mut classes) = (Vec::new(), Vec::new());
    for i in 0..60 {
        let (class, angle) = (f64::from(i % 2), f64::from(i) * std::f64::consts::TAU / 60.0);
        rows.push([(1.0 + class) * angle.cos(), (1.0 + class) * angle.sin()]);
        classes.push(class);
    }
    let data = Dataset::numeric(&rows, &classes, 2)?;
    let model = fit(&Spec::check(&record! { algorithm: "svm", kernel: "rbf", gamma: 0.5 })?, &data)?;
    println!(
        "The centre is in class {}, and (2, 0) is in class {}.",
        model.predict(&[0.0, 0.0]),
        model.predict(&[2.0, 0.0])
    );

    let viewport = Viewport::new([-2.5, 2.5], [-2.5, 2.5], 40, 20);
    for row in model.regions(&viewport, None)?.labels.chunks(viewport.width) {
        println!("{}", row.iter().map(|&class| if class == 0 { '#' } else { '.' }).collect::<String>());
    }
    Ok(())
}

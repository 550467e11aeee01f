plugins {
    id("com.android.library")
    id("org.jetbrains.kotlin.android") // built into the Android plugin from 9.0: there, delete this line
}

android {
    namespace = "spiderbank"
    compileSdk = 35
    defaultConfig {
        minSdk = 24
        consumerProguardFiles("consumer-rules.pro")
    }
    compileOptions {
        sourceCompatibility = JavaVersion.VERSION_17
        targetCompatibility = JavaVersion.VERSION_17
    }
}

kotlin { compilerOptions { jvmTarget.set(org.jetbrains.kotlin.gradle.dsl.JvmTarget.JVM_17) } }

dependencies {
    implementation("net.java.dev.jna:jna:5.17.0@aar") // earlier ones crash with 16 kB pages
    implementation("org.jetbrains.kotlinx:kotlinx-coroutines-core:1.8.0")
}
